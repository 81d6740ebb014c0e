(** The guards that only Eva gets, and those that stand for its alarms. *)

open Cil_types

val add : kernel_function -> unit
(** [Guards.add], with those on initialisation, lifetimes and called pointers, which Eva can decide as they stand. *)

type twin = { alarm : Clause.fact; predicate : string option }
(** An alarm of Eva's, and the predicate that rules it out, if WP can state one. *)

val add_twin : kernel_function -> copies:stmt list -> twin -> unit
(** Adds a guard for an alarm that has none. A predicate that does not parse is left out, so its alarm stays. *)

(** Eva finds a range valid that leaves its member, and WP may find it false and then prove anything. So after Eva, WP
    assumes no assertion or invariant on the validity of a member. *)
val withhold_ranges : Cil_types.kernel_function -> unit
