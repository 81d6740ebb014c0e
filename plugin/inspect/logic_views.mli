(** The logic definitions behind a function or a clause. *)

open Cil_types

type item = { name : string; kind : string; loc : location; text : string }

(** The user's global annotations. *)
val globals : unit -> item list

(** The clauses of one function, or of all with the global annotations that the source holds. *)
val current_annotations : kernel_function option -> Wire.t

(** The definitions that the function uses at any depth, and the lemmas and axioms. *)
val logic_deps : include_libc:bool -> kernel_function -> Wire.t

(** A clause with its statement, its variables and the clauses that it may rest on. *)
val property_context : Markers.target -> Wire.t
