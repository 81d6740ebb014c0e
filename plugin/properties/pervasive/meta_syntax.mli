(** The [meta] keyword, in MetAcsl's syntax. *)

open Cil_types

type context =
  | Writing
  | Reading
  | Calling
  | Precond
  | Postcond
  | Weak_invariant
  | Strong_invariant
  | Conditional_invariant

type targets

(** Its macros are expanded. *)
type property = { name : string; targets : targets; context : context; is_axiom : bool; formula : Logic_ptree.lexpr }

val properties : unit -> property Declaration.t list

(** Functions outside libc, and those that are named one by one. *)
val target_functions : property Declaration.t -> kernel_function list

(** Whether the targets name this function itself. *)
val names_target : property Declaration.t -> kernel_function -> bool

(** Its formula, its context and each of its targets. *)
val describe : property Declaration.t -> string
