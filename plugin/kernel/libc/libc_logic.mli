(** Corrects what the analyses take for granted about libc, beyond its contracts. *)

(** Hides from WP the axioms of Frama-C's libc that are false. *)
val drop_false_axioms : unit -> unit

(** Eva runs its built-in for any function of that name, whatever body or contract the user gave it. This keeps the
    built-ins for libc's own functions, where they do all that the function does. *)
val restrict_builtins : errno_matters:bool -> unit
