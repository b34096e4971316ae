/** Runs before each test file, which must find no fake that an earlier one left in the same process. */
import { vi } from "vitest";

vi.useRealTimers();
vi.restoreAllMocks();

// It was meant for this process. A program that a test starts must not inherit it.
delete process.env.NODE_COMPILE_CACHE;
