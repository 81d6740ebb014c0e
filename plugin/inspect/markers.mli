(** Names for the things that a caller can point at: [function:kind:digest].
    None depends on a line or on the process that made it. *)

open Cil_types

val of_stmt : kernel_function -> stmt -> string
val of_exp : kernel_function -> stmt -> exp -> string
val of_function : kernel_function -> string
val of_variable : varinfo -> string

type clause = {
  fact : Clause.fact;
  property : Property.t option;  (** none for an obligation that an analysis generates *)
}

type target = { kf : kernel_function option; stmt : stmt option; exp : exp option; clause : clause option }

(** Takes a marker or a goal's id. [known] is the clause, if an
    analysis has reported it. *)
val resolve : ?known:Clause.fact -> string -> target

(** What the target reads. *)
val operands : target -> exp list

(** The clauses that a user wrote in the function's contract and body. *)
val written : kernel_function -> Property.t list

(** The lemmas and axioms outside libc. *)
val lemmas : unit -> Property.t list

(** The function's clauses, and all that WP would add to them. *)
val obligations : kernel_function -> Clause.fact list

(** The name at a column, or the next one. [rank] counts its earlier uses on the line. *)
type word = { text : string; rank : int; is_under_cursor : bool }

(** What stands on a line, the best match first. *)
val at_place : Place.t -> word option -> Wire.t

(** The function's statements on that line, or on
    the next line that has some; loops come first. Never empty. *)
val statements_at : Place.t -> kernel_function -> stmt list
