(** A compiler also takes [noreturn], [const], [pure], [nonnull] and [returns_nonnull] on the type of a pointer to a
    function. [Promises] checks them only where they stand on a function. *)

(** Those of them that the attribute makes. *)
val names : Cabs.attribute -> string list

(** The attributes of the definition that stand on a function, or on one of its pointers to data. *)
val placed : Cabs.definition -> Cabs.attribute list

(** The attributes among the specifiers. *)
val of_specifier : Cabs.specifier -> Cabs.attribute list
