(** What a call does about initialisation, in terms of the callee's formals. *)

type t = {
  reads : Parts.t list;  (** the parts of pointees and of structure arguments that it may read before it writes them *)
  reads_loaded : string list;  (** the kinds of value that it may read through pointers found in memory *)
  writes : Parts.t list;  (** the parts of pointees that it writes on every path *)
  keeps : Parts.t list;  (** those whose address it may leave in memory *)
  points_to : Parts.t list;  (** where its result may point *)
  result : Parts.step list list;  (** the parts of its result that it initialises on every path *)
}

(** Reads and keeps all that it can reach, and initialises nothing. *)
val worst : Cil_types.kernel_function -> t

(** The formals that are pointers, each with the type that it points to. *)
val pointers : Cil_types.kernel_function -> (Cil_types.varinfo * Cil_types.typ) list

(** Whether one of the paths is the whole value. *)
val is_whole : Parts.step list list -> bool
