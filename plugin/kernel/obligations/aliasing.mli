(** WP keeps a global out of memory when the function never takes its address,
    and so assumes that no pointer reaches it. *)

open Cil_types

(** The globals that WP would keep out of memory although a pointer that the
    function handles may point into them. *)
val exposed_globals : kernel_function -> varinfo list

(** Has WP keep these in memory, which needs no assumption. *)
val keep_in_memory : varinfo list -> unit
