import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { shortHash } from "../../system/hash.ts";
import { paths } from "../../system/paths.ts";
import { installedCommand } from "../../system/platform/launcher.ts";
import { locateWindowsProgram } from "../../system/platform/program-files.ts";
import { rmSync, writeFileSync } from "../../system/retrying-fs.ts";
import { escapeXml, MINUTES_AFTER_MIDNIGHT, runScheduler, type Scheduler } from "./scheduler.ts";

/** All users of a machine share one list of tasks, so the name includes a hash of the folder, ignoring letter case. */
const NAME = `ccrecall-daily-${shortHash(paths.claude.toLowerCase())}`;

export const taskScheduler: Scheduler = {
  name: "Task Scheduler",
  program: "schtasks",

  hasJob: isRegistered,

  async addJob() {
    const folder = mkdtempSync(join(tmpdir(), "ccrecall-task-"));
    try {
      const file = join(folder, "task.xml");
      // schtasks reads non-ASCII letters only from UTF-16 with a byte-order mark.
      writeFileSync(file, `\ufeff${renderTask()}`, "utf16le");
      const { failed, complaint } = await runScheduler("schtasks", ["/create", "/tn", NAME, "/xml", file, "/f"]);
      if (failed) throw new Error(`Task Scheduler did not take ${NAME} (${complaint})`);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  },

  async removeJob() {
    if (!(await isRegistered())) return;
    const { failed, complaint } = await runScheduler("schtasks", ["/delete", "/tn", NAME, "/f"]);
    if (failed) throw new Error(`Task Scheduler did not delete ${NAME} (${complaint})`);
  },
};

async function isRegistered(): Promise<boolean> {
  return !(await runScheduler("schtasks", ["/query", "/tn", NAME])).failed;
}

// A task that runs only while its user is logged on needs neither a password nor administrator rights. It would open a
// console window, which `conhost --headless` prevents. The start time has no zone, so it is always local time.
function renderTask(): string {
  const { command, args } = installedCommand("daily");
  // Windows paths cannot contain double quotes, so nothing needs escaping.
  const words = [command, ...args].map((word) => `"${word}"`).join(" ");
  return `<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo>
    <Description>Sums up the day for ccrecall. "ccrecall uninstall" removes this task.</Description>
  </RegistrationInfo>
  <Triggers>
    <CalendarTrigger>
      <StartBoundary>2025-01-01T00:${MINUTES_AFTER_MIDNIGHT}:00</StartBoundary>
      <ScheduleByDay>
        <DaysInterval>1</DaysInterval>
      </ScheduleByDay>
    </CalendarTrigger>
  </Triggers>
  <Principals>
    <Principal id="Author">
      <LogonType>InteractiveToken</LogonType>
      <RunLevel>LeastPrivilege</RunLevel>
    </Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
    <ExecutionTimeLimit>PT12H</ExecutionTimeLimit>
  </Settings>
  <Actions Context="Author">
    <Exec>
      <Command>${escapeXml(locateWindowsProgram("conhost"))}</Command>
      <Arguments>--headless ${escapeXml(words)}</Arguments>
    </Exec>
  </Actions>
</Task>
`;
}
