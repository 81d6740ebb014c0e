(** State that is noted while the sources are parsed, and that a new load must not see. *)

val table : unit -> ('key, 'value) Hashtbl.t
val cell : 'a -> 'a ref

(** Gives each its first value again. *)
val reset : unit -> unit
