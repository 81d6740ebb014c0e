(** Digests of what the reason of a justification could rest on. An entry's id holds one, and lapses with it. *)

open Cil_types

type t = {
  own : string;  (** the function's body and contract, and the types, globals and logic that they reach *)
  deep : string;  (** also the bodies of all that it may call, and the axioms *)
}

(** The basis of each of these functions. *)
val of_functions : kernel_function list -> kernel_function -> t

(** For what belongs to no function: every declaration outside libc. *)
val of_declarations : unit -> string

(** For a finding that is about a callee's contract or a declaration, and not about its owner. *)
val of_finding : Finding.t -> string option
