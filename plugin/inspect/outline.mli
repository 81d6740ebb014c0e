(** A function's variables, statements, loops and clauses. *)

open Cil_types

(** The statement's [{stmt_id, place, text, marker}]. *)
val locate : kernel_function -> stmt -> (string * Wire.t) list

(** The clauses of the contract alone. *)
val contract : kernel_function -> Wire.t

(** The clauses of the contract and the body. *)
val clauses : kernel_function -> Wire.t list

(** The texts of the clauses that stand at the statement. *)
val annotations : kernel_function -> stmt -> Wire.t

(** The loop's [{loop, stmt_id, place, condition, annotations}], the first being 1. *)
val loop : kernel_function -> int -> stmt -> (string * Wire.t) list

(** The statements in the body of this one, at any depth. *)
val inside : stmt -> stmt list

val function_ast : kernel_function -> Wire.t
val cil_context : kernel_function -> Wire.t
val contract_context : include_libc:bool -> kernel_function -> Wire.t
