(** Puts our contracts in place of Frama-C's, for the functions of libc that the program calls. *)

open Cil_types

(** After a load. *)
val install : unit -> unit

(** After annotations were added, which may call more of libc, or mention [errno]. *)
val refresh : unit -> unit

(** Whether the function is in [Libc_table], and has the contract that is listed there. *)
val is_trusted : kernel_function -> bool

(** Whether the user's code or annotations mention [errno]. Only then do contracts assign it. *)
val tracks_errno : unit -> bool

(** A place in libc for the function's clauses. *)
val place : kernel_function -> location
