(** The static call graph. A call through a pointer has the targets that its
    [calls] annotation lists. *)

open Cil_types

val of_stmt : stmt -> Compat.call option

(** None, unless the statement is a call. *)
val args : stmt -> exp list

val targets : stmt -> kernel_function list

(** Each call statement with one of its targets. *)
val sites : kernel_function -> (stmt * kernel_function) list

val callees : kernel_function -> kernel_function list

(** The functions and all that they call, at any depth. *)
val closure : kernel_function list -> kernel_function list

(** Recursive groups and single functions, callees before their callers. *)
val groups : kernel_function list -> kernel_function list list

(** Whether the group is a cycle, rather than one plain function. *)
val is_recursive : kernel_function list -> bool

(** Whether the pointer has the type of one to the function. *)
val fits : exp -> kernel_function -> bool

(** The same, whatever the numbers of their parameters. *)
val is_compatible : exp -> kernel_function -> bool

(** Replaces each annotated call through a pointer by an assertion that the
    pointer is one of the targets, and a direct call of each. The same is done for any other
    call for whose pointer [guess] proposes targets. A wrong guess only leaves that assertion open. *)
val make_direct : ?guess:(kernel_function -> exp -> kernel_function list) -> kernel_function -> unit

(** Before any cast. *)
val is_function_pointer : exp -> bool

(** Each formal with its argument. *)
val arguments : kernel_function -> exp list -> (varinfo * exp) list

(** What the statement itself writes, with the value unless a call gives it. *)
val stores : stmt -> (lval * exp option) list

(** The same for an initialiser of the lvalue. *)
val initialised : lval -> init -> (lval * exp option) list

(** At any depth. *)
val calls_itself : kernel_function -> bool

(** The function that the statement calls by its name. *)
val direct : stmt -> kernel_function option
