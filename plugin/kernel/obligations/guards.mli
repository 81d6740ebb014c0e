(** The obligations on arithmetic, subscripts and validity, which Frama-C's RTE makes from syntax and types, with
    those that it omits. *)

open Cil_types

val add : kernel_function -> unit
(** Adds the guards of the function, but for those of [Initialisation]. *)

val add_for_eva : kernel_function -> unit
(** The same, with those on initialisation, lifetimes and called pointers, which Eva can decide as they stand. *)

type twin = { alarm : Clause.fact; predicate : string option }
(** An alarm of Eva's, and the predicate that rules it out, if WP can state one. *)

val add_twin : kernel_function -> copies:stmt list -> twin -> unit
(** Adds a guard for an alarm that has none. A predicate that does not parse is left out, so its alarm stays. *)

(** The addresses that the initialisers of the globals in use may take through a cell outside its array. *)
val findings : Cil_types.kernel_function list -> Finding.t list
