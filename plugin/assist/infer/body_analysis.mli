(** One symbolic run of a function, and the frame and precondition that it shows. *)

type t = {
  assumed : Sym.t list;
  log : Run_log.t;
  returns : Route.route list;
  reads : Route.region list;
  writes : Route.region list;  (** outside its own variables *)
  has_frame : bool;  (** every write was bounded *)
  needs : Sym.t list;  (** the precondition, besides what is [assumed] *)
  is_stuck : bool;  (** some obligation is met by neither *)
}

val run : Run_log.setting -> Sym.t list -> t

(** The result and the [writes]. *)
val outputs : Cil_types.kernel_function -> Route.region list -> Route.region list

(** For each side of a test that no route takes, the facts that rule it out. *)
val dead_arms : t -> Sym.t list list
