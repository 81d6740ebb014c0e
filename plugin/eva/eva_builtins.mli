(** Eva runs its built-in for any function of that name, whatever body or contract the user gave it. This keeps the
    built-ins for libc's own functions, where they do all that the function does. *)

val restrict : errno_matters:bool -> unit
