(** The static call graph, whole or around one function. *)

open Cil_types

(** Each call as [{function, place, stmt_id, indirect}], in source order. *)
val sites : (kernel_function * stmt) list -> Wire.t

(** The calls that name the function. *)
val callers : kernel_function -> (kernel_function * stmt) list

val callgraph : include_libc:bool -> Wire.t

type direction = Callees | Callers

val call_chain :
  include_libc:bool ->
  direction ->
  max_depth:int ->
  stops:kernel_function list ->
  kernel_function ->
  Wire.t
