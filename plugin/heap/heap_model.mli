(** Puts a function under the model of the heap. *)

(** Before the callees' contracts are completed. *)
val choose_contracts : Cil_types.kernel_function -> unit

(** After every other pass: it rewrites their guards too. *)
val apply : Cil_types.kernel_function -> unit

(** Before the goals of a lemma are made. *)
val for_lemmas : unit -> unit

(** A formula that WP can prove, and that rules out Eva's alarm that this lvalue holds a dangling pointer. *)
val not_dangling : Cil_types.kernel_function -> Cil_types.lval -> string option
