(** Digests of the structure of all that a result depends on. None holds a place, so
    moving code or editing something unrelated changes none. A verdict rests on them only where it reuses something: a
    cached result, a justification, a baseline or a stored conclusion. *)

open Cil_types

(** The lemmas and axioms, which any goal may use, with what they refer to. *)
val theory : unit -> string

(** The function as written, with the types, globals, logic definitions and
    callee contracts that it refers to. *)
val exact : kernel_function -> string

(** The function's contract with what it refers to, in any order of clauses, and the
    parameters that it always writes through, on which callers rely too. *)
val contract : kernel_function -> string

(** Like [exact], but in any order of clauses and without callee contracts. *)
val own : kernel_function -> string

(** [own], the contracts of the callees, and the theory whose digest is given. Applied to no function, it
    shares its work among the functions of a program that does not change. *)
val normal : theory:string -> helpers:(kernel_function -> kernel_function list) -> kernel_function -> string

(** Like [own], without the annotations in the body that are proved: they change nothing that the function does. *)
val behaviour : kernel_function -> string

val of_annotations : global_annotation list -> string

(** A function counts with its prototype and contract only. *)
val of_globals : global list -> string

(** The places in the function, in an order that only its text decides. *)
val places : kernel_function -> location list
