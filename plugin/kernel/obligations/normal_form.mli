(** Rewrites code where the analyses would miss executions, or check an operation in the wrong state. Each added
    statement has the name of the one that it stands for. *)

open Cil_types

(** Gives the statements that it adds. *)
val apply : kernel_function -> stmt list
