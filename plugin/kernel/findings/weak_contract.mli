(** Contracts that hold and say too little: a location that is assigned and
    never described, and [\exists] over an implication. *)

val findings : Cil_types.kernel_function -> Finding.t list
