(** Puts our contracts in place of Frama-C's, for the functions of libc that the program calls. *)

open Cil_types

val forget : unit -> unit
(** After a load. *)

val refresh : unit -> unit
(** After a load, and after annotations were added, which may call more of libc, or mention [errno]. *)

val is_trusted : kernel_function -> bool
(** Whether the function is in [Libc_table], and has the contract that is listed there. *)

val tracks_errno : unit -> bool
(** Whether the user's code or annotations mention [errno]. Only then do contracts assign it. *)

val assumes_c_locale : kernel_function -> bool
(** Whether the function's contract says what holds only in the "C" locale. It does not if the program may set
    another. *)

val place : kernel_function -> location
(** A place in libc for the function's clauses. *)
