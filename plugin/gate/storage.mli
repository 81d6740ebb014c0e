(** The storage that a statement may read and write, told apart by variable, member and scalar type. It only decides
    which edits concern a known entry; no proof relies on it. *)

open Cil_types

type t

(** Which blocks of the heap are alive. [free] writes it. *)
val lifetimes : t

(** Whatever a pointer may reach. *)
val any_pointee : t

val is_user_global : varinfo -> bool
val of_variable : varinfo -> t list
val of_lval : lval -> t list

(** The variable's [vid], unless a pointer leads to it. *)
val variable : t -> int option

val overlap : t -> t -> bool

(** What the expressions load, in order. *)
val loaded_by : exp list -> t list

(** The lvalues that the statement assigns. *)
val assigned : stmt -> lval list

(** The functions with a body that the statement may call. *)
val callees : stmt -> kernel_function list

(** By the statement itself, or by a function with no body that it calls. *)
val reads : stmt -> t list

(** Those of every callee too. *)
val writes : stmt -> t list

(** By the function and its callees, without their locals. *)
val read_below : kernel_function -> t list

val written_below : kernel_function -> t list
