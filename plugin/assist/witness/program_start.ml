let is_one kf =
  (not (Kernel.LibEntry.get ())) && Kernel.MainFunction.get () = Funcs.name kf && not (Entry_state.is_called kf)
