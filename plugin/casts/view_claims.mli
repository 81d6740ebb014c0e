(** What annotations may say while a copy stands for the bytes of an object. The copy is a block of its own, always
    writable, and the object has its old value until the copy ends. *)

open Cil_types

(** Whether no claim at the statement, or in a contract that it calls, can tell the copy's block from the object's. *)
val ignore_block : holders:varinfo list -> is_view:(exp -> bool) -> is_writable:bool -> stmt -> bool

(** Whether no claim of the function speaks of the state at one of these statements, by a label or on exit. *)
val ignore_states : kernel_function -> stmt list -> bool
