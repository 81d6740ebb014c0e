let only_if is_needed ~otherwise work = if is_needed then work () else otherwise
let casts ~otherwise = only_if (Features.in_program Casts) ~otherwise
let libc ~otherwise = only_if (Features.in_program Libc) ~otherwise
let heap kf ~otherwise = only_if (Features.needs_heap kf) ~otherwise

let refresh () =
  List.iter (fun forget -> forget ()) [ Features.forget; Void_flow.forget; Points_to.forget ];
  libc ~otherwise:() (fun () -> Libc_contracts.refresh ());
  List.iter (fun forget -> forget ()) [ Heap_effects.forget; Init_calls.forget ]

let on_load () =
  Libc_axioms.drop_false ();
  Libc_contracts.forget ();
  refresh ();
  libc ~otherwise:() (fun () -> Format_calls.check (Variadic_calls.take ()))

let copy_byte_views kf = casts ~otherwise:() (fun () -> Byte_views.rewrite kf)

let findings ({ kf; _ } as context : Obligation.context) =
  let in_plain_model = lazy (Object_types.misfits context ~fault_of:(fun _ misfit -> misfit)) in
  libc ~otherwise:[] (fun () -> Libc_gaps.findings kf)
  @ heap (Some kf) ~otherwise:[] (fun () -> Old_cells.findings kf)
  @ Lazy.force (casts ~otherwise:in_plain_model (fun () -> lazy (Cast_findings.findings context)))

let reinterprets_memory kf = casts ~otherwise:false (fun () -> Cast_findings.reinterprets_memory kf)
let is_described kf = libc ~otherwise:false (fun () -> Libc_contracts.is_trusted kf)
let assumes_c_locale kf = libc ~otherwise:false (fun () -> is_described kf && Libc_contracts.assumes_c_locale kf)
let pointee e = casts ~otherwise:None (fun () -> Void_flow.pointee e)
let configure_wp () = casts ~otherwise:() (fun () -> Address_numbers.install ())
let wp_model kf asked = casts ~otherwise:asked (fun () -> Pointer_casts.model kf asked)

let type_accesses ~guarded kf =
  casts ~otherwise:() (fun () -> Registers.grant kf);
  libc ~otherwise:() (fun () -> Literal_arguments.describe kf);
  libc ~otherwise:() (fun () -> Byte_calls.specialise ~guarded kf);
  Stmts.forget_automata ()

let forget_overlaps kf = casts ~otherwise:() (fun () -> Unions.forget_overlaps kf)
let type_allocations kf = heap (Some kf) ~otherwise:() (fun () -> Heap_model.choose_contracts kf)
let model_heap kf = heap (Some kf) ~otherwise:() (fun () -> Heap_model.apply kf)
let for_lemmas () = heap None ~otherwise:() (fun () -> Heap_model.for_lemmas ())
