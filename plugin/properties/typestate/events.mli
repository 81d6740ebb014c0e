(** The places where a typestate has something to say. *)

open Cil_types

type t =
  | Step of kernel_function * exp list  (** a call of a function on an edge, with the objects that it is given *)
  | Free of exp  (** with the pointer, of its type before any cast *)
  | Allocate of lval  (** with where the pointer to the new objects goes *)

val of_stmt : Machine.t -> stmt -> t option

(** The function's own variables in this block that hold an object. *)
val owned : Machine.t -> kernel_function -> block -> varinfo list

(** Adds an empty statement wherever the life of such a variable ends, or that
    of a global in [entry], and gives it with the variables. *)
val mark_ends : Machine.t -> entry:kernel_function option -> kernel_function -> (stmt * varinfo list) list

val step_words : kernel_function -> exp -> string
val free_words : exp -> string
val end_words : varinfo -> string
