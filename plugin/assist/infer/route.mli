(** One way through a function: the memory at its end, and what is known on it. *)

open Sym

(** Cells of one sort; any index may be a range. *)
type region = { loc : loc; sort : sort }

(** The region with its indices left out. Memory is kept by family, and two
    families are taken not to overlap. *)
val family : region -> region

val is_one_cell : region -> bool

(** That the cell with these indices is in the region. *)
val contains : region -> t list -> t

(** Any cell of the region: the variables that stand for its ranges, their bounds, and the cell. *)
val any_cell : region -> int list * t * loc

type memory
type route = { memory : memory; guards : t list; facts : t list  (** the guards too; newest first *) }

val start : t list -> route
val read : route -> loc -> sort -> t
val write : route -> loc -> sort -> t -> route

(** Gives every cell of the region's family a value, from its indices. *)
val write_family : route -> region -> (t list -> t) -> route

val map_values : (t -> t) -> route -> route
val assume : route -> t list -> route
val branch : route -> t -> route

(** The items of a list of guards or facts that were added to the older one. *)
val added : t list -> since:t list -> t list

(** One route that stands for several, whose guards exclude each other. *)
val merge : route list -> route

(** The formula, with its reads of that version made on the route. *)
val evaluate : version -> route -> t -> t
