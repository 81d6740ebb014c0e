(** Eva passes over all functions before and after a run, which would make a run from each function quadratic. These
    hide the user's other functions from it, for the rest of a worker's life. *)

(** From the passes over the file. It costs little. *)
val hide_all_but : Cil_types.kernel_function list -> unit

(** From the passes over functions and annotations too; whatever the functions may call stays. It costs about as much as
    it saves one run, so it is for a worker that forks several. *)
val remove_all_but : Cil_types.kernel_function list -> unit
