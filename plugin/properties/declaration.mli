(** A use of one of our ACSL keywords. It is kept as parsed and typed when it is
    expanded, as it may name functions that are declared after it. *)

open Cil_types

type 'a t = {
  content : 'a;
  loc : location;
  variables : varinfo list;  (** the globals that its names meant where it stands *)
  typ : typ option;  (** of its [\type] clause *)
}

(** Registers the keyword, unless a plug-in has it. [parse] raises [Refusal.Refused]
    on a fault. The result lists the uses in the program, in source order. *)
val register : string -> parse:(Logic_ptree.lexpr list -> 'a) -> unit -> 'a t list

(** Whether another plug-in had registered the keyword first. *)
val is_foreign : string -> bool

(** The global variable or function that the name means. Raises [Not_found]. *)
val global : 'a t -> string -> varinfo

(** Refuses a name that is no function's. *)
val func : 'a t -> string -> kernel_function

(** Types a predicate over globals, the given variables and the given labels.
    Raises [Compat.Ill_typed]. *)
val predicate :
  'a t ->
  variables:(string * logic_var) list ->
  labels:(string * logic_label) list ->
  Logic_ptree.lexpr ->
  predicate

val term : 'a t -> variables:(string * logic_var) list -> Logic_ptree.lexpr -> term
