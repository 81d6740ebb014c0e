(** The subtraction, ordering and equality of pointers (C17 6.5.6p9, 6.5.8p5, 6.5.9p6). The analyses give each a value
    where C gives none, or gives one that depends on where the objects lie. *)

open Cil_types

val of_related : Obligation.context -> stmt -> Alarm_kind.t -> exp -> exp -> Obligation.t
val of_equality : Obligation.context -> stmt -> exp * exp -> Obligation.t list

(** For the arguments that the callee's contract compares with each other. *)
val of_call : Obligation.context -> stmt -> Obligation.t list

(** An assertion must not hold only because the analyses keep equal literals apart. *)
val of_annotations : Obligation.context -> Obligation.t list

(** Whether, in some call of the function, the two pointers are sure to come from different members. Their values
    cannot tell, as one member may end where the next starts. *)
val are_in_two_members : Obligation.context -> term -> term -> bool
