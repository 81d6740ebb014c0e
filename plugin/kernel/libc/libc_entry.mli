(** How one function of libc is trusted, and the pieces that its contract is written with. *)

type contract = {
  parameters : string list;  (** our names for them, in order *)
  clauses : string list;  (** ACSL, with the macros of [Libc_text] and no semicolon *)
  sets_errno : bool;
}

type trust =
  | Own of contract  (** ours, in place of Frama-C's *)
  | Formatted  (** written for each call from its format: see [Formats] *)
  | Stock  (** Frama-C's, which was read on both generations *)
  | Allocator  (** the heap's model gives it its meaning *)

type t = { name : string; trust : trust }

(** One entry for each of the names, which spaces separate, as they do the parameters. *)
val own : ?errno:bool -> string -> string -> string list -> t list

val listed : trust -> string -> t list

(** Asks for a readable string. *)
val string : string -> string

(** The result holds no address, and depends on these. *)
val result_from : string -> string

(** The clauses for a pointer that may be null, and is otherwise written through. [frame] is what is assigned in any
    case. They must come last, as they open behaviors. *)
val optional_output : string -> from:string -> frame:string list -> string list -> string list
