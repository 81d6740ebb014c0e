(** The text by which an entry names a statement. [Stmts] ranks equal texts, so any text tells statements apart. *)

open Cil_types

(** The statement, or only its head when it has a body. *)
val of_stmt : stmt -> string

(** A loop's exit test, as the condition under which it goes on. *)
val loop_condition : stmt -> exp option

(** Folds integer constants, which injected and parsed ghost code spell differently. *)
val plain_constants : Cil.cilVisitor
