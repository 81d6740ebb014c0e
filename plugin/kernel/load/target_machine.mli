(** The machine that the sources are compiled for. *)

(** How it differs from the machdep that it is based on. *)
type t = {
  layout : Machine_compat.layout;
  short_enums : bool;
  wraps : bool;  (** signed overflow is defined *)
  strict_aliasing : bool;  (** the build does not turn it off *)
  headers : (string * string) list;  (** names and texts, to be found ahead of libc's *)
  wrapper : string;  (** the text in place of any other header of libc, whose name replaces [@] *)
}

(** Sets Frama-C up, with files in [dir], and gives the preprocessor's flags. *)
val install : dir:string -> machdep:string -> t option -> string list

(** Differs between any two machines that were installed. *)
val describe : unit -> string

val has_strict_aliasing : unit -> bool
