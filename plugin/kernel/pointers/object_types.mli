(** A pointer that is dereferenced leads to an object of its type (C17 6.5p7), is aligned for that type (6.3.2.3p7),
    and is volatile if the object is (6.7.3p7). *)

open Cil_types

val of_access : Obligation.context -> stmt -> exp -> Obligation.t list

(** A callee with no body is taken to dereference each pointer that it is given. *)
val of_call : Obligation.context -> stmt -> Compat.call -> Obligation.t list

(** The test that a function fits WP's typed model, which keeps the cells of each type and of each member of a union
    apart: a finding for each access that is not shown to have the type of all its targets. [fault_of] has the last
    word on each target. *)
val misfits :
  Obligation.context ->
  fault_of:(Points_to.target -> (Finding.kind * string) option -> (Finding.kind * string) option) ->
  Finding.t list
