(** The absolute addresses that the user declares accessible, such as registers. *)

(** Both ends are included. *)
type range = { low : Z.t; high : Z.t }

(** At a load. Eva takes one range, and gets the least that holds them all. *)
val set : range list -> unit

val all : unit -> range list

(** The range that holds [size] bytes from each address between [first] and [last]. *)
val holding : first:Z.t -> last:Z.t -> size:int -> range option

val describe : unit -> string
