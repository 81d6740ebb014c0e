(** Names for the things that a caller can point at: [function:kind:digest].
    None depends on a line or on the process that made it. *)

open Cil_types

val of_stmt : kernel_function -> stmt -> string
val of_exp : kernel_function -> stmt -> exp -> string
val of_function : kernel_function -> string
val of_variable : varinfo -> string

type clause = {
  fields : Wire.t;  (** as [Clause.fields] gives them *)
  property : Property.t option;  (** none for an obligation that an analysis generates *)
}

type target = { kf : kernel_function option; stmt : stmt option; exp : exp option; clause : clause option }

(** Takes a marker or a goal's id. [known] holds the fields of the clause, if an
    analysis has reported it. *)
val resolve : ?known:Wire.t -> string -> target

(** What the target reads. *)
val operands : target -> exp list

(** The clauses that a user wrote in the function's contract and body. *)
val written : kernel_function -> Property.t list

(** The lemmas and axioms outside libc. *)
val lemmas : unit -> Property.t list

(** The fields of the function's clauses and of all that WP would add to them. *)
val obligations : kernel_function -> Wire.t list

(** The [marker_at] want, for a request's [{file, line, word, word_rank, on_word}]. *)
val at_place : Wire.t -> Wire.t

(** The function's statements on the line of a request's [{file, line}], or on
    the next line that has some; loops come first. Never empty. *)
val statements_at : Wire.t -> kernel_function -> stmt list
