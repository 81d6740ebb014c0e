(** Contracts that hold and say too little: a location that is assigned and never described, [\exists] over an
    implication, a part that is true by its form, and code that no path reaches. These findings only add entries, and
    no proof rests on them. *)

val findings : Cil_types.kernel_function -> Finding.t list
