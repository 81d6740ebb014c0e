(** One place where a property must hold, and how that is decided. *)

open Cil_types

(** A place, and what happens there in the user's words. *)
type site = { owner : kernel_function; loc : location; what : string }

type decision = Holds | Fault of site * string | Goal of { site : site; marker : string; stmt : stmt option }
type t = { decision : decision; counted : bool }

val at : kernel_function -> stmt -> string -> site

(** The text alone shows that it holds. *)
val holds : t

(** It cannot be shown to hold, for this reason. *)
val fault : site -> string -> t

(** Adds a goal before the statement, which no later goal assumes. *)
val check : name:string -> site -> stmt -> predicate -> t

(** Adds a postcondition, which callers assume. *)
val ensures : name:string -> site -> predicate -> t

val loop_invariant : name:string -> site -> stmt -> predicate -> t

(** The same obligation, as a step of the proof that is not counted. *)
val auxiliary : t -> t

(** Adds a hypothesis that holds by construction, so it raises no finding. *)
val assume : kernel_function -> stmt -> predicate -> unit

(** The same for a precondition, which the caller checks at each call. *)
val assume_on_entry : kernel_function -> predicate -> unit

val assume_on_return : kernel_function -> predicate -> unit

(** For an instance at this statement, or at the function's end: a range of statement numbers that no run passes before
    it, and the functions that a run may have called. *)
val behind : site -> stmt option -> (int * int) option * kernel_function list
