(** Eva's values of expressions, as text. *)

open Cil_types

(** [[{expr, value}]]. A structure or an array gives its first cells. *)
val of_expressions : ?label:(exp -> string) -> Eva.Results.request -> exp list -> Wire.t

(** The runtime errors that evaluating the expression may raise. *)
val alarms : Eva.Results.request -> exp -> string list
