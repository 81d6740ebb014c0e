(** Goals whose proof says something of the function and is not part of its proof. Each is a [check], which no other
    goal assumes.
    - [Returns]: it never returns;
    - [Unknown_call]: a call with unknown targets is never made, which lifts its finding;
    - those that [Contract_probes] proposes. *)

val add : Cil_types.kernel_function -> unit
