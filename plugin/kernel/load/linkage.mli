(** Frama-C merges the units more leniently than C links them. This files in [C_refusals], under its name, each
    object or function whose declarations disagree, or whose calls may run another body than the one analysed. *)

(** Once the units are merged. *)
val check_definitions : unit -> unit

(** Whether its name means one function or object in all units. *)
val is_linked : Cil_types.varinfo -> bool

(** Whether it is an alias or an inline definition, whose address is that of another function. *)
val is_second_name : Cil_types.varinfo -> bool
