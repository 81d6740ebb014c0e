(** The logic definitions behind a function or a clause. *)

open Cil_types

(** The user's global annotations, each as [{name, kind, place, text}]. *)
val globals : unit -> Wire.t list

(** The same, without the injected ones. *)
val in_source : unit -> Wire.t list

(** The definitions that the function uses at any depth, and the lemmas and axioms. *)
val logic_deps : include_libc:bool -> kernel_function -> Wire.t

(** A clause with its statement, its variables and the clauses that it may rest on. *)
val property_context : Markers.target -> Wire.t
