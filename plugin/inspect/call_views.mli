(** The static call graph, whole or around one function. *)

open Cil_types

(** Each call as [{function, place, stmt_id, indirect}], in source order. *)
val sites : (kernel_function * stmt) list -> Wire.t

(** The calls that name the function. *)
val callers : kernel_function -> (kernel_function * stmt) list

val callgraph : include_libc:bool -> Wire.t

(** For a request's [{direction, max_depth, stop_at}]. *)
val call_chain : include_libc:bool -> Wire.t -> kernel_function -> Wire.t
