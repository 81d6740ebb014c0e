(** Reads and writes the s-expressions of SMT-LIB, as far as Why3 writes them. *)

type t = Atom of string | List of t list

(** Comments are dropped. [None] for unbalanced text, and for text with a string or a quoted symbol. *)
val read : string -> t list option

(** One to a line. *)
val write : t list -> string

(** A text that cannot be read stays as it is. *)
val rewrite : (t list -> t list) -> string -> string

module Names : Set.S with type elt = string

(** Adds each word in the expression. *)
val atoms : Names.t -> t -> Names.t
