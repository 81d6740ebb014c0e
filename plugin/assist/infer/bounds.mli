(** Bounds and simpler forms of symbolic values, under some facts. *)

open Sym

type side = Lower | Upper

(** That the bound holds of the value. *)
val holds : side -> t -> bound:t -> t

(** The best constant bound of values, each under its facts; [None] when it is
    so large that only a type gives it. *)
val constant : side -> (t list * t) list -> Z.t option

(** The best bound found among the terms that are [allowed]. *)
val symbolic : side -> allowed:(t -> bool) -> t list -> t -> t option

(** The region, widened until its indices are [allowed]. *)
val widen : allowed:(t -> bool) -> t list -> Route.region -> Route.region option

(** The regions, less those inside another, and with neighbours joined. *)
val union : t list -> Route.region list -> Route.region list

(** Few regions with [allowed] indices that hold these accesses, each made under its own facts. *)
val cover : allowed:(t -> bool) -> t list -> (t list * Route.region) list -> Route.region list * [ `Whole | `Partial ]

(** Without the choices and wrap-arounds that the facts decide. *)
val simplify : t list -> t -> t

(** Without the parts that the facts, or its other parts, decide. *)
val simplify_condition : t list -> t -> t
