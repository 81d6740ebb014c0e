(** Follows one function's text: where its pointers may point, what is initialised on every path, and so which reads
    are left in doubt. It rests on one rule, which its demands enforce: only a copy of a structure between locals
    undoes an initialisation. *)

open Cil_types

type cause =
  | Read of lval
  | Passed of { callee : kernel_function; formal : varinfo; argument : exp; reads : Parts.t list }
  (** the callee may read these parts first *)
  | Bytes of { callee : kernel_function; argument : exp; count : exp }  (** read by [memcpy] or its kin *)
  | Reached of kernel_function option  (** the callee may read through pointers that it finds in memory *)
  | Stored of kernel_function  (** its result, which may be partial, goes where all is taken to be initialised *)

type demand = {
  stmt : stmt;
  cause : cause;
  doubtful : Parts.t list;  (** the parts that may be read and are not known to be initialised *)
  roots : Parts.root list;  (** of all that may be read *)
}

type t = {
  summary : Init_summary.t;
  demands : demand list;  (** every read, in doubt or not *)
  travels : (stmt * varinfo) list;  (** the locals that are given a structure which may be partial *)
  known : stmt -> Parts.Known.t;  (** before the statement *)
  parts : stmt -> lval -> Parts.t list;  (** what the lvalue may be *)
  exposed : stmt -> Parts.root list;  (** what a call there may reach *)
}

val analyse : callee:(kernel_function -> Init_summary.t) -> kernel_function -> t

(** The lvalue that an instruction assigns or declares. *)
val target : stmt -> lval option

(** Without the casts from one pointer type to another. *)
val uncast : exp -> exp

(** Whether two pointer types lead to cells of one layout. *)
val same_cells : typ -> typ -> bool
