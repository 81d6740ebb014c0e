(** The functions of libc that are trusted. A call of any other is an assumed callee. *)

val entries : Libc_entry.t list

(** By the name in the source, which the copies made for variadic calls share. *)
val find : Cil_types.kernel_function -> Libc_entry.trust option

(** Whether a function of this name is trusted. *)
val has : string -> bool
