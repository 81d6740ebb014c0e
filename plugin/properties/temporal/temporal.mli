(** Has Aoraï weave an automaton into the program, and Eva follow it. *)

(** In a worker. [file] names the automaton in messages. *)
val check : Plan.tuning -> entry:Cil_types.kernel_function -> file:string -> text:string -> Outcome.t
