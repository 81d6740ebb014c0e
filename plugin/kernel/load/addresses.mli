(** The kernel's flag [vaddrof] misses [&s.x], and is set by [a[i]]. After a load it is true of each variable of the
    user's a part of which may have its address taken (C17 6.5.3.2, 6.3.2.1p3): in code, in an initialiser, in an
    excluded body, or by an alias. It is also true of each function that an excluded body may hand on, or calls though
    it is static. *)

val recompute : unit -> unit

(** The flag as the kernel's parser left it. *)
val as_parsed : Cil_types.varinfo -> bool

(** The static variables whose address is taken, by name. *)
val taken_statics : unit -> string list

(** The symbols for which it is another name, by an attribute or an assembler name. *)
val symbols : Cil_types.varinfo -> string list
