(** C11 6.5p2: two accesses to one object, of which one is a store, with no sequence point between them.

    Frama-C lists the accesses of each operand of such an expression. An operand with a branch or a sequence of its own
    is left out, as its list does not say which of them happen. So are the accesses of the functions that are called. *)

open Cil_types

(** What one call has done in its expressions so far. *)
type log

val create : unit -> log

(** Another order that C allows for an expression with calls: first the parts of it that need none of their results,
    then the calls from last to first, and then the statement that follows them. *)
type order = { early : exp list; calls : stmt list; next : stmt }

val reversed : stmt -> order option

(** Whether the place for the result of a call may depend on whether it is found before the call or after it. *)
val has_open_place : lval -> bool

(** What to do before this statement of the function, if anything. *)
val before : kernel_function -> stmt -> (log -> unit) C_run.compiled option

(** The first statement from here on that does something: an operand may be an empty one. *)
val consumer : stmt -> stmt
