(** Names for statements that do not depend on the process: a number within
    the function, and a key that survives edits elsewhere in it. *)

open Cil_types

(** Numbers the statements of every function, in source order from 1. *)
val index_all : unit -> unit

(** Gives a new statement the function's next number. *)
val adopt : kernel_function -> stmt -> unit

(** A generated statement takes the number and key of the one it stands for. *)
val alias : stmt -> like:stmt -> unit

(** A new statement that stands for that one. *)
val fresh : like:stmt -> stmtkind -> stmt

val is_loop : stmt -> bool
val is_alias : stmt -> bool
val id : stmt -> int option
val find : kernel_function -> int -> stmt option

(** The function's numbered statements, in order. *)
val all : kernel_function -> stmt list

(** The loops of the source, in order. *)
val loops : kernel_function -> stmt list

(** The statement, or only its head when it has a body. *)
val head : stmt -> string

(** The head, and its rank among equal heads. *)
val key : stmt -> string

val loc : stmt -> location

(** After a function's body was changed. *)
val rebuild_cfg : kernel_function -> unit

(** Each expression that the statement itself evaluates. *)
val evaluated : stmt -> exp list

(** Makes the analyses see every change to the code so far. [rebuild_cfg] does it too. *)
val forget_automata : unit -> unit

(** Puts after each statement of the function those that are given for it. *)
val insert_after : kernel_function -> (stmt -> stmt list) -> unit

(** The same, before it. A jump to the statement skips them. *)
val insert_before : kernel_function -> (stmt -> stmt list) -> unit

(** Replaces each statement by those given, which should include it. *)
val surround : kernel_function -> (stmt -> stmt list) -> unit

(** The objects whose values the statement itself reads. *)
val loaded : stmt -> lval list

(** The statements and all that may follow them, up to and with those at which it [stops]. *)
val reachable : ?stops:(stmt -> bool) -> stmt list -> stmt list

(** What one turn of the loop may run: its body, and what lies between a jump out of it and one back. *)
val in_turn : stmt -> stmt list

(** Rewrites the statement's own instruction or test. *)
val rewrite : Cil.cilVisitor -> stmt -> unit
