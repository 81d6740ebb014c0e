(** WP finds a cell in a frame by its address, so to it [assigns s->name[0 .. 8]] covers the member after
    [char name[8]]. Whoever uses the frame goes by names and types, and takes that member to be unchanged. *)

(** Refuses a write to a member that only a location beyond its array could cover, in the frame of the function or of a
    loop. *)
val of_function : Obligation.context -> Obligation.t list
