(** Variables that a guard reads and the program does not: they remember a pointer's bounds. *)

open Cil_types

type t

val start : kernel_function -> t

(** A new pointer variable, in the same block as [beside]. With none, or a formal, it is null on entry. *)
val declare : t -> ?beside:varinfo -> string -> varinfo

(** Assigns it after the statement, or on entry. *)
val set : t -> stmt option -> varinfo -> exp -> unit

val null : exp

(** Until this, the program is not changed. Puts the assignments in the code, and the variables in the frames of the loops around them. *)
val install : t -> unit

val describe : t -> string list
