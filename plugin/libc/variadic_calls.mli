(** The variadic calls as they are written. Frama-C's translation casts each argument to the type that it expects. *)

(** With the name of a callee that has no body. *)
type call = Cil_types.location * string * Cil_types.exp list

(** Those of the last load, once. *)
val take : unit -> call list
