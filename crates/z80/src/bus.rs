/// Everything outside the CPU. Each call is one machine cycle, of the length given unless the bus
/// stretches it.
pub trait Bus {
    /// An opcode fetch: 4 T-states, the last two with `refresh` on the address lines.
    fn fetch(&mut self, address: u16, refresh: u16) -> u8;

    /// A fetch made with the HALT line active, whose byte the CPU ignores.
    fn fetch_while_halted(&mut self, address: u16, refresh: u16) {
        self.fetch(address, refresh);
    }

    /// A memory read: 3 T-states.
    fn read(&mut self, address: u16) -> u8;

    /// A memory write: 3 T-states.
    fn write(&mut self, address: u16, value: u8);

    /// A port read: 4 T-states.
    fn input(&mut self, port: u16) -> u8;

    /// A port write: 4 T-states.
    fn output(&mut self, port: u16, value: u8);

    /// T-states in which the CPU works alone, with `address` left on the bus.
    fn internal(&mut self, address: u16, tstates: u8);

    /// The acknowledgement of a maskable interrupt: 6 T-states. Returns the byte on the data bus.
    fn acknowledge(&mut self, address: u16, refresh: u16) -> u8;
}
