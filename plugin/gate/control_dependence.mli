(** Which branches decide whether a statement runs, as Ferrante, Ottenstein and Warren define it (1987). *)

open Cil_types

(** C's [assert], which goes on only if its first argument holds. *)
val is_assertion : stmt -> bool

(** For a statement of the function: each such branch, with the successor that leads to the statement. *)
val of_function : kernel_function -> stmt -> (stmt * stmt) list
