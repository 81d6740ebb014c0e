(** Variables that a guard reads and the program does not: they remember a pointer's bounds, or count turns. *)

open Cil_types

type t

val start : kernel_function -> t

val declare : t -> ?beside:varinfo -> ?typ:typ -> string -> varinfo
(** A new variable, by default a pointer, in the same block as [beside]. With none, or a formal, such a pointer is null
    on entry. *)

val set : t -> stmt option -> varinfo -> exp -> unit
(** Assigns it after the statement, or on entry. *)

val null : exp

val install : t -> unit
(** Until this, the program is not changed. Puts the assignments in the code, and the variables in the frames of the
    loops around them. *)

val describe : t -> string list

val blocks_in : Walk.piece -> Cil_types.block list
